package memory

import "github.com/assay-dev/assay/internal/memory/memlog"

const queueSize = 16

// A queue holds a few parsed records back from the graph, so that their
// shas can be prefetched together. They point into their lines, which must outlast them.
type queue struct {
	records [queueSize]queued
	size    int
}

type queued struct {
	memlog.Record
	line   int
	textAt int64 // in the log that can be read again
}

// next gives the place for the next record, which counts once size is raised.
func (r *logReader) next() *queued {
	if r.queue.size == queueSize {
		r.flush()
	}
	return &r.queue.records[r.queue.size]
}

// flush adds the queued records to the graph, in order.
func (r *logReader) flush() {
	g, records := r.graph, r.queue.records[:r.queue.size]
	tags := make([]uint64, 0, 2*queueSize)
	for i := range records {
		if sha := records[i].SHA; len(sha) > 0 {
			tags = append(tags, g.shas.tagOf(sha))
		}
		if parents := records[i].Parents; len(parents) > 1 { // an only parent is mostly the record before
			for _, parent := range parents[:min(len(parents), queueSize)] {
				tags = append(tags, g.shas.tagOf(parent))
			}
		}
	}
	g.shas.prefetch(tags)
	for i := range records {
		if q := &records[i]; r.again == nil {
			g.Add(q.line, &q.Record)
		} else if id, isNew := g.add(uint32(q.line), &q.Record); isNew && g.wantsText(id) {
			g.texts.note(id, &q.Record, q.textAt)
		}
	}
	r.queue.size = 0
}
