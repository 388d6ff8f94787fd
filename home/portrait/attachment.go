package portrait

// Bound checks any image as a portrait is checked, and returns the copy that a
// provider may be sent: upright, without metadata and within the bounds.
func Bound(data []byte) (mime string, bounded []byte, err error) {
	p := &Portrait{Path: "the image", data: data}
	if err := p.inspect(); err != nil {
		return "", nil, err
	}
	return p.Encoded(false)
}
