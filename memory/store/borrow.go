package store

import "golang.org/x/sys/unix"

// borrowBytes holds all but the rarest page.
const borrowBytes = 512 << 10

// Borrow is Text for a caller that looks at many files: the text lives in buf,
// and is good only until buf is used again. Over a whole vault that halves the
// time, most of which goes to fresh memory and to os.File.
func (s *Store) Borrow(path string, buf *[]byte) (string, error) {
	fd, err := unix.Open(s.root+"/"+path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return s.Text(path)
	}
	defer unix.Close(fd)
	var info unix.Stat_t
	if unix.Fstat(fd, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFREG || info.Size >= borrowBytes {
		return s.Text(path)
	}
	if *buf == nil {
		*buf = make([]byte, borrowBytes)
	}
	if n, err := unix.Read(fd, *buf); err != nil || int64(n) != info.Size {
		return s.Text(path)
	}
	text, err := decodeOwned((*buf)[:info.Size])
	return text, fileError(path, err)
}
