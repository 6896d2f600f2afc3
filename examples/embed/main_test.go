package main

import (
	"context"
	"log"
	"os"
)

func Example() {
	cache, err := os.MkdirTemp("", "throng")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("THRONG_CACHE", cache)
	if err := play(context.Background(), "world"); err != nil {
		log.Print(err)
	}
	// Output:
	// the player drops a coin
	// the urchin has the coin
	// the urchin says "Finders keepers!"
	// the order to run off is done
	// there is a crowd to draw: true
}
