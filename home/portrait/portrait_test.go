package portrait

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"clawa/home"
	"clawa/home/hometest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(t testing.TB, img image.Image, format imaging.Format) string {
	var out bytes.Buffer
	must(t, imaging.Encode(&out, img, format))
	return out.String()
}

// flag is white with a black top-left quarter, so that a turn shows.
func flag(width, height int) image.Image {
	return imaging.Paste(imaging.New(width, height, color.White), imaging.New(width/2, height/2, color.Black), image.Point{})
}

func noise(side int) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	return img
}

func chunk(kind, body string) string {
	data := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind+body...)
	return string(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data[4:])))
}

// exif says "turn right", and points to a latitude.
const exif = "MM\x00*\x00\x00\x00\x08\x00\x02" +
	"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x88\x25\x00\x04\x00\x00\x00\x01\x00\x00\x00\x26" + "\x00\x00\x00\x00" +
	"\x00\x01" + "\x00\x02\x00\x05\x00\x00\x00\x03\x00\x00\x00\x00" + "taken at home"

func withEXIF(jpeg string) string {
	return jpeg[:2] + "\xff\xe1\x00" + string(rune(2+len(exifPrefix+exif))) + exifPrefix + exif + jpeg[2:]
}

// tinyWebP is one lossless pixel.
const tinyWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

func TestLoad(t *testing.T) {
	png, jpeg, gif := encoded(t, flag(8, 8), imaging.PNG), encoded(t, flag(8, 8), imaging.JPEG), encoded(t, flag(8, 8), imaging.GIF)
	wide := encoded(t, flag(2048, 100), imaging.PNG)
	bomb := png[:8] + chunk("IHDR", "\x00\x00\x4e\x20\x00\x00\x4e\x20\x08\x02\x00\x00\x00") + png[33:]
	for name, c := range map[string]struct {
		files        hometest.Files
		chosen, says string
	}{
		"none":        {hometest.Files{}, "", ""},
		"any case":    {hometest.Files{"clawa.GIF": gif}, "clawa.GIF", ""},
		"webp":        {hometest.Files{"CLAWA.webp": tinyWebP}, "CLAWA.webp", ""},
		"by content":  {hometest.Files{"CLAWA.png": jpeg}, "CLAWA.png", "holds a JPEG"},
		"several":     {hometest.Files{"CLAWA.gif": gif, "CLAWA.jpg": jpeg}, "CLAWA.jpg", "CLAWA.jpg comes first"},
		"empty":       {hometest.Files{"CLAWA.png": "", "CLAWA.jpg": jpeg}, "CLAWA.jpg", "it is empty"},
		"text":        {hometest.Files{"CLAWA.png": "hello"}, "", "not a PNG"},
		"truncated":   {hometest.Files{"CLAWA.png": wide[:len(wide)-40]}, "", "ends before"},
		"half a jpeg": {hometest.Files{"CLAWA.jpg": jpeg[:len(jpeg)-9]}, "", "ends before"},
		"flipped bit": {hometest.Files{"CLAWA.png": wide[:90] + "?" + wide[91:]}, "", "damaged"},
		"bomb":        {hometest.Files{"CLAWA.png": bomb}, "", "100 megapixels"},
		"wide":        {hometest.Files{"CLAWA.png": wide}, "CLAWA.png", "over 1,024 px; sent as 1,024×50 px"},
	} {
		p, findings := Load(hometest.New(t, c.files))
		var chosen, says string
		if p != nil {
			chosen = p.Path
		}
		for _, f := range findings {
			says += f.Message
		}
		if chosen != c.chosen || !strings.Contains(says, c.says) || (says == "") != (c.says == "") {
			t.Errorf("%s: chose %q and says %q", name, chosen, says)
		}
	}
}

func TestAHugeFileIsNotRead(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAWA.png": ""})
	must(t, os.Truncate(h.Store.Abs("CLAWA.png"), maxBytes+1e6))
	if p, findings := Load(h); p != nil || !strings.Contains(findings[0].Message, "limit is 50") {
		t.Errorf("%+v", findings)
	}
}

func TestMetadataIsAppliedAndNeverSent(t *testing.T) {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte("a packed remark"))
	must(t, w.Close())
	png := encoded(t, flag(40, 20), imaging.PNG)
	for file, data := range (hometest.Files{
		"CLAWA.jpg": withEXIF(encoded(t, flag(40, 20), imaging.JPEG)) + "a packed remark",
		"CLAWA.png": png[:33] + chunk("eXIf", exif) + chunk("zTXt", "Comment\x00\x00"+packed.String()) + png[33:],
	}) {
		p, _ := Load(hometest.New(t, hometest.Files{file: data}))
		if m := p.Metadata(); !m.Location || !strings.Contains(m.Text, "taken at home") || !strings.Contains(m.Text, "a packed remark") {
			t.Errorf("%s: %+v", file, m)
		}
		_, sent, err := p.Encoded(false)
		must(t, err)
		img, _, err := image.Decode(bytes.NewReader(sent))
		must(t, err)
		if r, _, _, _ := img.At(17, 2).RGBA(); r > 0x2000 || img.Bounds().Dy() != 40 || p.Size.Height != 40 {
			t.Errorf("%s is not upright", file)
		}
		if bytes.Contains(sent, []byte("taken at")) || bytes.Contains(sent, []byte("Comment")) || bytes.Contains(sent, []byte("remark")) {
			t.Errorf("%s is sent with its metadata", file)
		}
	}
}

func TestTheBoundedCopyIsCached(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAWA.png": encoded(t, noise(640), imaging.PNG)})
	p, _ := Load(h)
	mime, sent, err := p.Encoded(true)
	if err != nil || mime != "image/jpeg" || !fits(len(sent)) {
		t.Fatalf("%s of %d bytes: %v", mime, len(sent), err)
	}
	if p, _ = Load(h); !slices.Equal(p.sendable, sent) || p.Bounded != (Size{640, 640, len(sent)}) {
		t.Errorf("the cache gives %v", p.Bounded)
	}
	must(t, os.Truncate(h.Store.Abs(p.cachePath()), 5000))
	if p, _ = Load(h); p.sendable != nil {
		t.Error("half a cached copy would be sent")
	}
}

func TestThePreviewLearnsThatAnImageDoesNotDecode(t *testing.T) {
	png := encoded(t, flag(2000, 10), imaging.PNG)
	h := hometest.New(t, hometest.Files{"CLAWA.png": png[:33] + chunk("IDAT", "\x78\x9cjunk") + chunk("IEND", "")})
	p, _ := Load(h)
	if _, _, err := p.Encoded(true); err == nil {
		t.Fatal("junk was encoded")
	}
	if p, findings := Load(h); p != nil || findings[0].Rule != RuleInvalid {
		t.Errorf("%+v", findings)
	}
}

func TestShrinkCanBeUndone(t *testing.T) {
	for _, c := range [][3]string{
		{"CLAWA.png", "CLAWA.png", encoded(t, noise(640), imaging.PNG)},
		{"CLAWA.jpg", "CLAWA.jpg", encoded(t, flag(1500, 100), imaging.JPEG)},
		{"CLAWA.gif", "CLAWA.png", encoded(t, flag(1100, 4), imaging.GIF)},
	} {
		h := hometest.New(t, hometest.Files{c[0]: c[2]})
		_, err := Shrink(h)
		must(t, err)
		if p, findings := Load(h); p.Path != c[1] || len(findings) > 0 {
			t.Errorf("%s became %s: %+v", c[0], p.Path, findings)
		}
		undo(t, h)
		if p, _ := Load(h); string(p.data) != c[2] {
			t.Errorf("%s did not come back", c[0])
		}
	}
}

func undo(t *testing.T, h *home.Home) {
	ledger, err := h.Ledger()
	must(t, err)
	step, err := ledger.Last()
	must(t, err)
	must(t, ledger.Undo(step))
}

func FuzzInspect(f *testing.F) {
	f.Add([]byte(tinyWebP))
	f.Add([]byte(withEXIF(encoded(f, flag(2, 2), imaging.JPEG))))
	f.Add([]byte(encoded(f, flag(2, 2), imaging.PNG)))
	f.Add([]byte(encoded(f, flag(2, 2), imaging.GIF)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p := (Portrait{data: data}); p.inspect() == nil && (max(p.Bounded.Width, p.Bounded.Height) > MaxSide || len(p.Metadata().Text) > 2*maxMetadata) {
			t.Errorf("%v is out of bounds", p.Bounded)
		}
	})
}

func BenchmarkLoadUncached(b *testing.B) {
	h := hometest.New(b, hometest.Files{"CLAWA.png": encoded(b, noise(2000), imaging.PNG)})
	for b.Loop() {
		Load(h)
	}
}

func TestAMemoLastsUntilThePortraitChanges(t *testing.T) {
	h, memo := hometest.New(t, hometest.Files{"CLAWA.png": encoded(t, flag(8, 8), imaging.PNG)}), new(Memo)
	time.Sleep(settled)
	first, _ := memo.Load(h)
	if again, _ := memo.Load(h); again != first {
		t.Error("it was read again")
	}
	hometest.Write(t, h, "CLAWA.png", encoded(t, flag(10, 8), imaging.PNG))
	if changed, _ := memo.Load(h); changed.Size.Width != 10 {
		t.Errorf("after a change it is %s", changed.Size)
	}
}
