package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
)

const modulePath = "importances"

// source holds what reflection cannot tell. Types are known by their full names, as in "importances/core/table.Note".
type source struct {
	// comments is by a type's full name, or by that, a dot and a field's name.
	comments map[string]string
	// aliases lists every alias of a named type.
	aliases []alias
}

// alias is a declaration "type name = target".
type alias struct{ name, target string }

// readSource reads every package in and under a folder of the module.
func readSource(module fs.FS, folder string) (*source, error) {
	s := &source{comments: map[string]string{}}
	err := fs.WalkDir(module, folder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments)
		if err != nil {
			return err
		}
		s.addFile(path.Join(modulePath, path.Dir(name)), file)
		return nil
	})
	return s, err
}

func (s *source) addFile(packagePath string, file *ast.File) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE {
			continue
		}
		for _, spec := range group.Specs {
			typeSpec := spec.(*ast.TypeSpec)
			name := packagePath + "." + typeSpec.Name.Name
			// Within "type ( ... )" each type has its own comment.
			s.comments[name] = typeSpec.Doc.Text()
			if !group.Lparen.IsValid() {
				s.comments[name] = group.Doc.Text()
			}
			s.addFields(name, typeSpec.Type)
			if typeSpec.Assign.IsValid() {
				s.aliases = append(s.aliases, alias{name, nameOf(typeSpec.Type, packagePath, file)})
			}
		}
	}
}

func (s *source) addFields(owner string, typ ast.Expr) {
	structure, ok := typ.(*ast.StructType)
	if !ok {
		return
	}
	for _, field := range structure.Fields.List {
		for _, name := range field.Names {
			s.comments[owner+"."+name.Name] = field.Doc.Text()
		}
	}
}

// nameOf returns the full name of a type as a file writes it, or "" if it is not a named type.
func nameOf(typ ast.Expr, packagePath string, file *ast.File) string {
	switch typ := typ.(type) {
	case *ast.Ident:
		return packagePath + "." + typ.Name
	case *ast.SelectorExpr:
		return importPath(file, typ.X.(*ast.Ident).Name) + "." + typ.Sel.Name
	}
	return ""
}

// importPath returns the path of the package that a file knows by a name.
func importPath(file *ast.File, packageName string) string {
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == packageName {
			return imported
		}
	}
	return ""
}

// resolve follows aliases to the type that is defined.
func (s *source) resolve(name string) string {
	for _, a := range s.aliases {
		if a.name == name {
			return s.resolve(a.target)
		}
	}
	return name
}

// publicName returns the name of the front package's alias for a type, or "" if it has none.
func (s *source) publicName(defined string) string {
	for _, a := range s.aliases {
		name, inFront := strings.CutPrefix(a.name, frontPackage+".")
		if inFront && token.IsExported(name) && s.resolve(a.target) == defined {
			return name
		}
	}
	return ""
}

// typeComment returns the comment on a type's definition or, if that has none, on the front package's alias for it.
func (s *source) typeComment(defined string) string {
	return cmp.Or(s.comments[defined], s.comments[frontPackage+"."+s.publicName(defined)])
}
