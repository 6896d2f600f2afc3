package compat

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestTheGoAPIIsAsListed(t *testing.T) {
	var entries []string
	positions := token.NewFileSet()
	for folder, files := range publicPackages(t, positions) {
		for _, entry := range exports(positions, files) {
			entries = append(entries, "pkg "+folder+", "+entry)
		}
	}
	checkListing(t, "go.txt", entries)
}

func TestAListingShowsWhatWouldBreakAProgram(t *testing.T) {
	positions := token.NewFileSet()
	got := exports(positions, []*ast.File{must(parser.ParseFile(positions, "p.go", `package p
		const ( A Kind = iota; B; c; Word = "w"; Half = 1.0 / 2 )
		var ErrGone = errors.New("gone")
		type Kind uint8
		type Box struct { Spot; W, H float64; Done func(n, of int) bool; hidden int }
		type Source interface { Read(into []byte) (n int); seal() }
		type hidden struct { X int }
		func (hidden) Method() {}
		func (b *Box) Grow(w, h float64, more ...int) (grown Box, err error) { return }`, 0))})
	want := []string{
		"const A Kind = 0", "const B Kind = 1", `const Word = "w"`, "const Half = 0.5", "var ErrGone error", "type Kind uint8",
		"type Box struct", "type Box struct, embedded Spot", "type Box struct, W float64", "type Box struct, H float64", "type Box struct, Done func(int, int) bool",
		"type Source interface { Read, unexported }", "type Source interface, Read([]byte) int",
		"method (*Box) Grow(float64, float64, ...int) (Box, error)",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

// publicPackages parses all that another module could import, by folder.
func publicPackages(t *testing.T, positions *token.FileSet) map[string][]*ast.File {
	packages := map[string][]*ast.File{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"internal", "node_modules", "testdata"}, entry.Name())) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, root+name, nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name != "main" {
			packages[path.Dir(name)] = append(packages[path.Dir(name)], file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

// exports lists a package's exported names, much as Go's own api folder does. Types are as they are
// written, so no import has to be compiled; the checker only works out the constants.
func exports(positions *token.FileSet, files []*ast.File) (entries []string) {
	checker := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := checker.Check("", positions, files, nil)
	for _, file := range files {
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				entries = append(entries, function(d)...)
			case *ast.GenDecl:
				for _, spec := range d.Specs {
					switch spec := spec.(type) {
					case *ast.ValueSpec:
						entries = append(entries, values(spec, checked.Scope())...)
					case *ast.TypeSpec:
						entries = append(entries, typeEntries(spec)...)
					}
				}
			}
		}
	}
	return entries
}

func function(d *ast.FuncDecl) []string {
	switch {
	case !d.Name.IsExported():
		return nil
	case d.Recv == nil:
		return []string{"func " + d.Name.Name + signature(d.Type)}
	}
	receiver := spell(d.Recv.List[0].Type)
	if !ast.IsExported(strings.TrimPrefix(receiver, "*")) {
		return nil
	}
	return []string{fmt.Sprintf("method (%s) %s%s", receiver, d.Name, signature(d.Type))}
}

func values(spec *ast.ValueSpec, scope *types.Scope) (entries []string) {
	for i, name := range spec.Names {
		switch c, isConstant := scope.Lookup(name.Name).(*types.Const); {
		case !name.IsExported():
		case isConstant:
			entries = append(entries, "const "+name.Name+constantEntry(c))
		case spec.Type != nil:
			entries = append(entries, fmt.Sprintf("var %s %s", name, spell(spec.Type)))
		case strings.HasPrefix(spell(spec.Values[i]), "errors.New("):
			entries = append(entries, fmt.Sprintf("var %s error", name))
		default:
			panic("write out the type of the variable " + name.Name)
		}
	}
	return entries
}

func constantEntry(c *types.Const) string {
	if c.Val().Kind() == constant.Unknown {
		panic("write the constant " + c.Name() + " without other packages' names")
	}
	if kind := types.TypeString(c.Type(), types.RelativeTo(c.Pkg())); !strings.HasPrefix(kind, "untyped") {
		return fmt.Sprintf(" %s = %v", kind, c.Val())
	}
	return fmt.Sprintf(" = %v", c.Val())
}

func typeEntries(spec *ast.TypeSpec) []string {
	if !spec.Name.IsExported() {
		return nil
	}
	head := "type " + spec.Name.Name + typeParameters(spec.TypeParams)
	if spec.Assign.IsValid() {
		head += " ="
	}
	switch t := spec.Type.(type) {
	case *ast.StructType:
		_, entries := members(head+" struct, ", t.Fields, func(e ast.Expr) string { return " " + spell(e) })
		return append([]string{head + " struct"}, entries...)
	case *ast.InterfaceType:
		// One entry has all the names, since a method more breaks those who implement it.
		names, entries := members(head+" interface, ", t.Methods, func(e ast.Expr) string { return signature(e.(*ast.FuncType)) })
		return append([]string{fmt.Sprintf("%s interface { %s }", head, strings.Join(names, ", "))}, entries...)
	}
	return []string{head + " " + spell(spec.Type)}
}

func members(head string, list *ast.FieldList, describe func(ast.Expr) string) (names, entries []string) {
	for _, field := range list.List {
		if field.Names == nil {
			names, entries = append(names, spell(field.Type)), append(entries, head+"embedded "+spell(field.Type))
		}
		for _, name := range field.Names {
			if name.IsExported() {
				names, entries = append(names, name.Name), append(entries, head+name.Name+describe(field.Type))
			} else {
				names = append(names, "unexported")
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), entries
}

// spell leaves out the names of a function's parameters, which are no promise.
func spell(e ast.Expr) string {
	if f, ok := e.(*ast.FuncType); ok {
		return "func" + signature(f)
	}
	return types.ExprString(e)
}

func signature(f *ast.FuncType) string {
	head := typeParameters(f.TypeParams) + "(" + typeList(f.Params) + ")"
	switch f.Results.NumFields() {
	case 0:
		return head
	case 1:
		return head + " " + typeList(f.Results)
	}
	return head + " (" + typeList(f.Results) + ")"
}

func typeParameters(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	return "[" + typeList(list) + "]"
}

func typeList(list *ast.FieldList) string {
	var spelt []string
	for _, field := range list.List {
		spelt = append(spelt, slices.Repeat([]string{spell(field.Type)}, max(1, len(field.Names)))...)
	}
	return strings.Join(spelt, ", ")
}
