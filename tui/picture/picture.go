// Package picture draws an image in terminal cells, with no graphics protocol.
package picture

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/disintegration/imaging"
)

// Picture is a small copy of an image, quick to draw at any size.
type Picture struct{ pixels *image.NRGBA }

// New reduces img to more detail than a terminal can show. That takes a while
// for a large image, so call it in a command.
func New(img image.Image) Picture {
	return Picture{imaging.Fit(img, 192, 192, imaging.Box)}
}

// Color draws the picture in half blocks, two pixels to a cell, keeping its
// proportions within width×height cells. Clear pixels show the terminal.
func (p Picture) Color(width, height int) string {
	return p.draw(width, height, func(out *strings.Builder, top, bottom color.NRGBA) {
		switch {
		case isClear(top) && isClear(bottom):
			out.WriteByte(' ')
		case isClear(top):
			fmt.Fprintf(out, "\x1b[38;2;%sm▄\x1b[m", rgb(bottom))
		case isClear(bottom):
			fmt.Fprintf(out, "\x1b[38;2;%sm▀\x1b[m", rgb(top))
		default:
			fmt.Fprintf(out, "\x1b[38;2;%s;48;2;%sm▀\x1b[m", rgb(top), rgb(bottom))
		}
	})
}

// Plain draws the picture in shades, for a terminal without colour. Ink stands
// for light on a dark background, and for dark on a light one.
func (p Picture) Plain(width, height int, dark bool) string {
	shades := []rune(" ░▒▓█")
	ink := func(c color.NRGBA) int {
		level := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
		if !dark {
			level = 255 - level
		}
		return level * int(c.A) / 255
	}
	return p.draw(width, height, func(out *strings.Builder, top, bottom color.NRGBA) {
		out.WriteRune(shades[(ink(top)+ink(bottom))*len(shades)/512])
	})
}

func (p Picture) draw(width, height int, cell func(out *strings.Builder, top, bottom color.NRGBA)) string {
	if p.pixels == nil || p.pixels.Rect.Empty() || width < 1 || height < 1 {
		return ""
	}
	size := p.pixels.Rect.Size()
	width = min(width, max(1, 2*height*size.X/size.Y))
	height = min(height, max(1, (width*size.Y/size.X+1)/2))
	img := imaging.Resize(p.pixels, width, 2*height, imaging.CatmullRom)
	var out strings.Builder
	for y := range height {
		if y > 0 {
			out.WriteByte('\n')
		}
		for x := range width {
			cell(&out, img.NRGBAAt(x, 2*y), img.NRGBAAt(x, 2*y+1))
		}
	}
	return out.String()
}

func isClear(c color.NRGBA) bool { return c.A < 128 }

func rgb(c color.NRGBA) string { return fmt.Sprintf("%d;%d;%d", c.R, c.G, c.B) }
