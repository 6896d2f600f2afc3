package layers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

func TestNothingPublicMentionsAnInternalPackage(t *testing.T) {
	for _, folder := range []string{"server", "protocol", "protocol/client", "spawn", "lightprobe", "assets"} {
		names, _ := filepath.Glob(filepath.Join("..", "..", folder, "*.go"))
		if len(names) == 0 {
			t.Errorf("%s has no source", folder)
		}
		for _, name := range names {
			if !strings.HasSuffix(name, "_test.go") {
				checkExports(t, name)
			}
		}
	}
}

func checkExports(t *testing.T, name string) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	internal := map[string]bool{}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		local := path.Base(imported)
		if spec.Name != nil {
			local = spec.Name.Name
		}
		internal[local] = strings.Contains(imported, "/internal/")
	}
	ast.FileExports(file)
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.SelectorExpr:
			if from, ok := n.X.(*ast.Ident); ok && internal[from.Name] {
				t.Errorf("%v: %s.%s is internal", positions.Position(n.Pos()), from.Name, n.Sel.Name)
			}
		}
		return true
	})
}
