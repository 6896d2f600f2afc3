// Three serves a world, and a page that draws its crowd with three.js, lit by the bake's probes.
//
//	npm ci
//	go run ./examples/three [WORLD]
package main

import (
	"context"
	"embed"
	"errors"
	"log"
	"net/http"
	"os"

	"github.com/throng-crowd/throng/server"
)

//go:embed index.html crowd.js
var page embed.FS

func main() {
	var options server.Options
	if len(os.Args) > 1 {
		options.World = os.Args[1]
	}
	if _, err := os.Stat("node_modules/three"); errors.Is(err, os.ErrNotExist) {
		log.Fatal("there is no node_modules/three here; run npm ci, and then this, at the top of the checkout")
	}
	crowd, err := server.New(context.Background(), options)
	if err != nil {
		log.Fatal(err)
	}
	go crowd.Run(context.Background())
	log.Print("open http://127.0.0.1:7780/")
	log.Fatal(http.ListenAndServe("127.0.0.1:7780", site(crowd, "node_modules")))
}

func site(crowd *server.Server, packages string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(page))
	mux.Handle("/crowd/", http.StripPrefix("/crowd", crowd.Handler()))
	mux.Handle("/web/", crowd.Handler()) // the client library
	mux.Handle("/node_modules/", http.StripPrefix("/node_modules", http.FileServer(http.Dir(packages))))
	return mux
}
