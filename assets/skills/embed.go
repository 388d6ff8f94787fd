// Package skills embeds the skills that every T1 turn is offered.
package skills

import "embed"

// Files holds one folder for each skill.
//
//go:embed */SKILL.md
var Files embed.FS
