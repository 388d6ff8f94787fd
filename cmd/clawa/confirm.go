package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
)

// interactive reports whether someone is there to answer a question.
func (a *app) interactive() bool { return !a.json && term.IsTerminal(os.Stdin.Fd()) }

// confirm asks a question to which anything but yes is no.
func (a *app) confirm(question string) bool {
	fmt.Fprint(a.stderr, question, " [y/N] ")
	answer, _ := bufio.NewReader(a.stdin).ReadString('\n')
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), "y")
}
