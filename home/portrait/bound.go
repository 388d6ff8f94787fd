package portrait

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"

	"github.com/disintegration/imaging"

	"clawa/memory/plain"
)

// Size is an image's dimensions in pixels and its length in bytes.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	Bytes  int `json:"bytes,omitempty"`
}

func (s Size) String() string {
	text := plain.Number(s.Width) + "×" + plain.Number(s.Height) + " px"
	if s.Bytes > 0 {
		text += ", " + plain.Size(int64(s.Bytes))
	}
	return text
}

func fits(bytes int) bool { return base64.StdEncoding.EncodedLen(bytes) < MaxEncoded }

// within scales the dimensions down to side, keeping their proportions.
func (s Size) within(side int) Size {
	longest := max(s.Width, s.Height)
	if longest <= side {
		return Size{Width: s.Width, Height: s.Height}
	}
	scale := func(n int) int { return max(1, (n*side+longest/2)/longest) }
	return Size{Width: scale(s.Width), Height: scale(s.Height)}
}

// scaled decodes the portrait, brings it within MaxSide and turns it upright.
func (p *Portrait) scaled() (image.Image, error) {
	img, _, err := image.Decode(bytes.NewReader(p.data))
	if err != nil {
		return nil, err
	}
	img = resize(img, MaxSide)
	turns := map[int]func(image.Image) *image.NRGBA{
		2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV, 5: imaging.Transpose,
		6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
	}
	if turn := turns[tiff(p.container.exif).orientation()]; turn != nil {
		img = turn(img)
	}
	return img, nil
}

func resize(img image.Image, side int) image.Image {
	from := Size{Width: img.Bounds().Dx(), Height: img.Bounds().Dy()}
	if to := from.within(side); to != from {
		return imaging.Resize(img, to.Width, to.Height, imaging.CatmullRom)
	}
	return img
}

// bound makes the copy that is sent. Encoding afresh is what drops the metadata.
func (p *Portrait) bound() ([]byte, error) {
	img, err := p.scaled()
	if err != nil {
		return nil, err
	}
	if p.Format != "jpeg" {
		if data, err := asPNG(img); err != nil || fits(len(data)) {
			return data, err
		}
	}
	return asJPEG(img)
}

func asPNG(img image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, img)
	return out.Bytes(), err
}

// asJPEG lowers the quality until the image fits. Even noise fits by 60.
func asJPEG(img image.Image) ([]byte, error) {
	flat := imaging.Overlay(imaging.New(img.Bounds().Dx(), img.Bounds().Dy(), color.White), img, image.Point{}, 1)
	for quality := 90; ; quality -= 15 {
		var out bytes.Buffer
		if err := jpeg.Encode(&out, flat, &jpeg.Options{Quality: quality}); err != nil || fits(out.Len()) {
			return out.Bytes(), err
		}
	}
}

// asSmallPNG gives up pixels until the image fits, since PNG has no quality to give.
func asSmallPNG(img image.Image) ([]byte, error) {
	for side := MaxSide; ; side = side * 7 / 8 {
		if data, err := asPNG(resize(img, side)); err != nil || fits(len(data)) {
			return data, err
		}
	}
}
