package tools

import (
	"clawa/home"
	"clawa/home/tools/shelf"
)

// Pages is the vault as a model may use it at T1: Markdown only, and no link.
func Pages(h *home.Home) shelf.Files { return folder{h, h.Vault} }
