package memo

import "sync"

// A Recent is a Map that forgets, for results that are large and can be worked out again.
// It keeps those asked for while the last Room to twice Room bytes were added.
type Recent[K comparable, V any] struct {
	mu         sync.Mutex
	young, old map[K]*sized[V]
	used       int
}

type sized[V any] struct {
	Value[V]
	size int
}

// Room is how many bytes of results make one generation of a Recent.
const Room = 6 << 20

// Get returns what compute returned for this key, calling it if that is not known. Compute also gives the result's size.
func (r *Recent[K, V]) Get(key K, compute func() (value V, size int, err error)) (V, error) {
	r.mu.Lock()
	entry := r.young[key]
	if entry == nil {
		if entry = r.old[key]; entry == nil {
			entry = new(sized[V])
		}
		if r.young == nil || r.used > Room {
			r.young, r.old, r.used = map[K]*sized[V]{}, r.young, 0
		}
		r.young[key], r.used = entry, r.used+entry.size
	}
	r.mu.Unlock()
	return entry.Get(func() (V, error) {
		value, size, err := compute()
		r.mu.Lock()
		defer r.mu.Unlock()
		entry.size, r.used = size, r.used+size
		return value, err
	})
}

// Of is Get for a computation that cannot fail, and whose size is known beforehand.
func (r *Recent[K, V]) Of(key K, size int, compute func() V) V {
	value, _ := r.Get(key, func() (V, int, error) { return compute(), size, nil })
	return value
}
