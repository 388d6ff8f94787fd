package picture

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/disintegration/imaging"
)

func TestProportionsAreKept(t *testing.T) {
	for _, c := range []struct{ w, h, columns, rows int }{
		{400, 400, 20, 10}, {800, 200, 30, 4}, {100, 400, 5, 10}, {5000, 1, 30, 1}, {1, 5000, 1, 10},
	} {
		lines := strings.Split(New(imaging.New(c.w, c.h, color.White)).Color(30, 10), "\n")
		if got := ansi.StringWidth(lines[0]); got != c.columns || len(lines) != c.rows {
			t.Errorf("%d×%d px took %d×%d cells, want %d×%d", c.w, c.h, got, len(lines), c.columns, c.rows)
		}
	}
}

func TestCells(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	img.Set(0, 0, color.White)
	img.Set(0, 1, color.White)
	img.Set(1, 1, color.Black)
	p := New(img)
	if got, want := p.Color(3, 1), "\x1b[38;2;255;255;255;48;2;255;255;255m▀\x1b[m\x1b[38;2;0;0;0m▄\x1b[m "; got != want {
		t.Errorf("in colour: %q, want %q", got, want)
	}
	if dark, light := p.Plain(3, 1, true), p.Plain(3, 1, false); dark != "█  " || light != " ▒ " {
		t.Errorf("plain: %q on dark, %q on light", dark, light)
	}
	if got := (Picture{}).Color(3, 1) + p.Color(0, 0); got != "" {
		t.Errorf("no picture and no room drew %q", got)
	}
}
