// Package templates holds the files of a new home, as text/template sources.
package templates

import "embed"

// FS has one template under home/ for each file, named as the file plus ".tmpl".
//
//go:embed all:home
var FS embed.FS
