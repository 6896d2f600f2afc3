package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// source is a package and those of ours that it imports, with their types.
type source struct {
	types.Info
	folder    string
	positions *token.FileSet
	functions map[types.Object]*ast.FuncDecl
	packages  map[string]*types.Package
	others    types.Importer
}

func load(folder, name string) (*source, *ast.FuncDecl, error) {
	s := &source{folder: folder, positions: token.NewFileSet(), functions: map[types.Object]*ast.FuncDecl{}, packages: map[string]*types.Package{}}
	s.others = importer.ForCompiler(s.positions, "gc", func(path string) (io.ReadCloser, error) {
		found, err := s.list("-export", path)
		if err != nil {
			return nil, err
		}
		return os.Open(found.Export)
	})
	s.Types, s.Selections = map[ast.Expr]types.TypeAndValue{}, map[*ast.SelectorExpr]*types.Selection{}
	s.Defs, s.Uses = map[*ast.Ident]types.Object{}, map[*ast.Ident]types.Object{}
	p, err := s.Import(".")
	if err != nil {
		return nil, nil, err
	}
	entry := s.functions[p.Scope().Lookup(name)]
	if entry == nil {
		return nil, nil, fmt.Errorf("%s has no function %s", folder, name)
	}
	return s, entry, nil
}

// listing is what the go command says of a package.
type listing struct {
	Dir, Export string
	GoFiles     []string
}

func (s *source) list(arguments ...string) (found listing, err error) {
	list := exec.Command("go", append([]string{"list", "-json"}, arguments...)...)
	list.Dir, list.Stderr = s.folder, os.Stderr
	text, err := list.Output()
	if err == nil {
		err = json.Unmarshal(text, &found)
	}
	return found, err
}

// Import checks a package of ours, and keeps its functions. It takes the portable files.
func (s *source) Import(path string) (*types.Package, error) {
	if path != "." && !strings.Contains(path, "/internal/") {
		return s.others.Import(path)
	}
	if p := s.packages[path]; p != nil {
		return p, nil
	}
	found, err := s.list("-tags=purego", path)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range found.GoFiles {
		file, err := parser.ParseFile(s.positions, filepath.Join(found.Dir, name), nil, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	if s.packages[path], err = (&types.Config{Importer: s}).Check(path, s.positions, files, &s.Info); err != nil {
		return nil, err
	}
	for _, file := range files {
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok {
				s.functions[s.Defs[f.Name]] = f
			}
		}
	}
	return s.packages[path], nil
}

func (s *source) refuse(at ast.Node, what string) {
	panic(refusal{fmt.Errorf("%s: cannot widen %s", s.positions.Position(at.Pos()), what)})
}
