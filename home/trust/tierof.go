package trust

// TierOf returns the tier that a room is listed at, whoever speaks, and T5 if it is not.
func (l List) TierOf(key string) Tier {
	if entry, listed, err := l.Find(key); listed && err == nil {
		return entry.Tier
	}
	return T5
}
