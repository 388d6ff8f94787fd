// Package parallel runs a loop on every core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for 0 to n-1, on every core.
func Each(n int, do func(i int)) {
	EachWith(n, func(_ *struct{}, i int) { do(i) })
}

// EachWith is Each with a value of its own for every worker.
func EachWith[T any](n int, do func(own *T, i int)) []*T {
	owns := make([]*T, min(n, runtime.GOMAXPROCS(0)))
	run := int64(max(1, n/256)) // taking one index at a time would be mostly contention
	var next atomic.Int64
	var workers sync.WaitGroup
	for w := range owns {
		owns[w] = new(T)
		workers.Go(func() {
			for {
				end := next.Add(run)
				if end-run >= int64(n) {
					return
				}
				for i := int(end - run); i < min(n, int(end)); i++ {
					do(owns[w], i)
				}
			}
		})
	}
	workers.Wait()
	return owns
}
