package main

import (
	"testing"

	"github.com/throng-crowd/throng/internal/cli/clitest"
)

func TestTheCommandLineKeepsItsPromises(t *testing.T) {
	clitest.Program[flags]{Name: "client-g3n", Description: description}.Check(t, "testdata/promises.txt")
}
