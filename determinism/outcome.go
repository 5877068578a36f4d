package determinism

// An outcome is what one call did.
type outcome[T any] struct {
	value     T
	err       error
	panicked  bool
	recovered any
}

func call[T any](fn func() (T, error)) (o outcome[T]) {
	o.panicked = true
	defer func() { o.recovered = recover() }()
	o.value, o.err = fn()
	o.panicked = false
	return o
}

// A record is an outcome that later calls cannot change.
type record struct {
	verb    string
	subject *node
	partial *node // the value returned beside an error
}

func (o outcome[T]) record() record {
	switch {
	case o.panicked:
		return record{verb: "panicked with", subject: snapshot(o.recovered)}
	case o.err != nil:
		return record{verb: "failed with", subject: snapshot(o.err), partial: snapshot(o.value)}
	}
	return record{verb: "returned", subject: snapshot(o.value)}
}

func (r record) compare(other record) *difference {
	if r.verb != other.verb {
		return &difference{a: r.subject, b: other.subject}
	}
	if d := compare(r.subject, other.subject); d != nil || r.partial == nil {
		return d
	}
	return compare(r.partial, other.partial)
}

func (r record) String() string {
	text := r.verb + " " + r.subject.String()
	if r.partial != nil {
		text += " and value " + r.partial.String()
	}
	return text
}
