// Package memo computes a result once, however many goroutines ask for it.
// The zero value of each type is ready to use.
package memo

import "sync"

// A Value holds one result.
type Value[V any] struct {
	once  sync.Once
	value V
	err   error
}

// Get returns what the first call's compute returned, its error included.
func (v *Value[V]) Get(compute func() (V, error)) (V, error) {
	v.once.Do(func() { v.value, v.err = compute() })
	return v.value, v.err
}

// A Map holds a result for each key. Different keys never wait for each other.
type Map[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]*Value[V]
}

// Get returns what compute returned on the first call with this key.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	value := m.values[key]
	if value == nil {
		if m.values == nil {
			m.values = map[K]*Value[V]{}
		}
		value = new(Value[V])
		m.values[key] = value
	}
	m.mu.Unlock()
	return value.Get(compute)
}

// Of is Get for a computation that cannot fail.
func (m *Map[K, V]) Of(key K, compute func() V) V {
	value, _ := m.Get(key, func() (V, error) { return compute(), nil })
	return value
}
