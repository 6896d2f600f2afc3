// Package growth holds the benchmark of how the readers and the bake grow with their job:
//
//	go test ./internal/bake/growth -run NONE -bench . -benchtime 1x
package growth
