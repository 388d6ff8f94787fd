package touched

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

const (
	maxCommand = 256 << 10 // bytes; a longer command is not parsed
	maxNesting = 200       // brackets open at once; the parser recurses for each
	maxShells  = 3         // levels of sh -c
)

// A script follows a shell command from one folder to the next.
type script struct {
	dir    string
	output string
	shells int
	paths  *[]string
}

func shell(command, output, dir string) []string {
	var paths []string
	(&script{dir: dir, output: output, paths: &paths}).parse(command)
	return paths
}

func (s *script) parse(command string) {
	if len(command) > maxCommand || s.shells > maxShells || nesting(command) > maxNesting {
		return
	}
	// The shell ran what came before a syntax error, too.
	for stmt, err := range syntax.NewParser().StmtsSeq(strings.NewReader(command)) {
		if err == nil {
			syntax.Walk(stmt, s.visit)
		}
	}
}

func nesting(command string) (deepest int) {
	depth := 0
	for _, r := range command {
		switch r {
		case '(', '{', '[':
			depth++
			deepest = max(deepest, depth)
		case ')', '}', ']':
			depth = max(0, depth-1)
		}
	}
	return deepest
}

func (s *script) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Subshell:
		return s.apart(node.Stmts)
	case *syntax.CmdSubst:
		return s.apart(node.Stmts)
	case *syntax.Redirect:
		if node.Hdoc == nil && node.Op != syntax.WordHdoc {
			s.touch(s.word(node.Word))
		}
	case *syntax.WordIter:
		s.touch(s.words(node.Items)...)
	case *syntax.CallExpr:
		if args := s.words(node.Args); len(args) > 0 {
			s.run(args)
		}
	}
	return true
}

// apart follows statements whose cd does not outlast them.
func (s *script) apart(stmts []*syntax.Stmt) bool {
	inner := *s
	for _, stmt := range stmts {
		syntax.Walk(stmt, inner.visit)
	}
	return false
}

func (s *script) run(args []string) {
	operands := slices.DeleteFunc(slices.Clone(args[1:]), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	lists := false
	switch filepath.Base(args[0]) {
	case "echo", "printf":
		return // Their words are text, even one that names a folder.
	case "cd", "pushd":
		s.dir = resolve(s.dir, append(operands, "~")[0])
		return
	case "sh", "bash", "zsh":
		if len(args) > 2 && strings.HasPrefix(args[1], "-") && strings.HasSuffix(args[1], "c") {
			inner := *s
			inner.shells++
			inner.parse(args[2])
			return
		}
	case "git":
		if len(args) > 2 && args[1] == "-C" {
			inner := *s
			inner.dir = resolve(s.dir, args[2])
			inner.run(append([]string{"git"}, args[3:]...))
			return
		}
		lists = len(operands) > 0 && (operands[0] == "ls-files" || operands[0] == "grep")
		operands = operands[min(1, len(operands)):]
	case "grep", "rg", "fd":
		lists, operands = true, operands[min(1, len(operands)):] // The first is a pattern.
	case "ls", "find", "tree":
		lists = true
	}
	s.touch(append(operands, ".")...)
	if strings.Contains(args[0], "/") {
		s.touch(args[0])
	}
	if lists {
		*s.paths = append(*s.paths, listed(s.output, s.listedFrom(args[0], operands))...)
	}
}

// listedFrom is the folder that a listing's names are relative to.
func (s *script) listedFrom(command string, operands []string) string {
	if filepath.Base(command) == "ls" && len(operands) == 1 {
		return resolve(s.dir, operands[0])
	}
	return s.dir
}

// touch adds each name, and its folder too: the file may be a pattern, or gone.
func (s *script) touch(names ...string) {
	for _, name := range names {
		if name == "" {
			continue
		}
		*s.paths = append(*s.paths, resolve(s.dir, name))
		if at := strings.IndexAny(name, "*?["); at >= 0 {
			name = name[:at]
		}
		if strings.Contains(name, "/") {
			*s.paths = append(*s.paths, resolve(s.dir, filepath.Dir(name)))
		}
	}
}

func (s *script) words(words []*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = s.word(word)
	}
	return texts
}

// word removes quotes and expands ~, $HOME and $PWD. It is empty for a word that
// only running the command could tell.
func (s *script) word(word *syntax.Word) string {
	known := true
	syntax.Walk(word, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp:
			known = false
		}
		return known
	})
	if !known {
		return ""
	}
	user, _ := os.UserHomeDir()
	config := &expand.Config{Env: expand.ListEnviron("HOME="+user, "PWD="+s.dir), NoUnset: true}
	for field, err := range expand.FieldsSeq(config, word) {
		if err == nil {
			return field
		}
	}
	return ""
}
