package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

type walker struct {
	state
	commands  []Command
	variables map[string]string
	err       error
	exited    bool
}

// state is what a subshell keeps to itself.
type state struct {
	pushed            []place // by pushd
	previous          place   // for cd -
	dir               string
	lost              bool
	errexit, pipefail bool
}

// A place is a folder, which is only a guess if it is lost.
type place struct {
	dir  string
	lost bool
}

// context is what the surrounding syntax means for a command.
type context struct {
	source                  string
	shells                  int
	proven, mayFail         bool
	background, conditional bool
	needs, previous         []int
	sink, stdin             string
	writes                  []string
}

func (c context) ignored() context {
	c.proven, c.mayFail = false, false
	return c
}

func (w *walker) subshell(list []*syntax.Stmt, ctx context) []int {
	defer func(outer state) { w.state = outer }(w.state)
	return w.list(list, ctx)
}

// Each function of the walk returns the commands that succeeded if its node did.
func (w *walker) list(list []*syntax.Stmt, ctx context) []int {
	var vouched []int
	for i, stmt := range list {
		inner, stops := ctx, w.errexit
		if chain, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && chain.Op == syntax.AndStmt {
			stops = false // set -e passes over a failure before &&
		}
		if i < len(list)-1 && !stops {
			inner.proven, inner.mayFail = false, ctx.mayFail && w.errexit
		}
		vouched = w.statement(stmt, inner)
		ctx.previous = vouched
		if stops {
			ctx.needs = slices.Concat(ctx.needs, vouched)
		}
	}
	return vouched
}

func (w *walker) statement(stmt *syntax.Stmt, ctx context) []int {
	if len(w.commands) > MaxCommands {
		w.err = ErrTooLong
	}
	if w.err != nil {
		return nil
	}
	if stmt.Background || stmt.Negated {
		ctx = ctx.ignored()
		ctx.background = ctx.background || stmt.Background
	}
	for _, redirect := range stmt.Redirs {
		w.redirect(redirect, &ctx)
	}
	vouched := w.command(stmt.Cmd, ctx)
	if stmt.Background || stmt.Negated {
		return nil
	}
	return vouched
}

func (w *walker) command(node syntax.Command, ctx context) []int {
	switch node := node.(type) {
	case nil:
		return w.add(Command{}, ctx)
	case *syntax.CallExpr:
		return w.call(node, ctx)
	case *syntax.BinaryCmd:
		return w.binary(node, ctx)
	case *syntax.Block:
		return w.list(node.Stmts, ctx)
	case *syntax.Subshell:
		return w.subshell(node.Stmts, ctx)
	case *syntax.TimeClause:
		if node.Stmt != nil {
			return w.statement(node.Stmt, ctx)
		}
	case *syntax.DeclClause:
		w.assign(node.Args, ctx.ignored())
	default:
		ctx.proven, ctx.conditional = false, true
		w.nested(node, ctx)
		return w.add(Command{Args: []string{"test"}}, ctx) // stands for a status that no simple command owns
	}
	return nil
}

// nested reads the statements anywhere inside a node.
func (w *walker) nested(node syntax.Node, ctx context) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		stmt, ok := inner.(*syntax.Stmt)
		if ok {
			w.statement(stmt, ctx)
		}
		return !ok
	})
}

func (w *walker) binary(node *syntax.BinaryCmd, ctx context) []int {
	switch node.Op {
	case syntax.AndStmt:
		left := w.statement(node.X, ctx)
		ctx.needs, ctx.previous = slices.Concat(ctx.needs, left), left
		return slices.Concat(left, w.statement(node.Y, ctx))
	case syntax.OrStmt:
		ctx.previous = w.statement(node.X, ctx.ignored())
		ctx.proven, ctx.conditional = false, true
		w.statement(node.Y, ctx)
		return nil
	default:
		return w.pipe(node, ctx)
	}
}

func (w *walker) pipe(node *syntax.BinaryCmd, ctx context) []int {
	defer func(outer state) { w.state = outer }(w.state)
	first, writer := len(w.commands), ctx
	if !w.pipefail {
		writer = ctx.ignored()
	}
	left := w.statement(node.X, writer)
	if !w.pipefail {
		left = nil
	}
	middle := len(w.commands)
	if middle > first && w.commands[middle-1].Program() == "cat" {
		ctx.stdin = w.commands[middle-1].Stdin
	}
	right := w.statement(node.Y, ctx)
	for i := first; i < middle; i++ {
		for reader := middle; reader < len(w.commands); reader++ {
			w.commands[i].Pipe = append(w.commands[i].Pipe, reader)
		}
	}
	return slices.Concat(left, right)
}

func (w *walker) redirect(r *syntax.Redirect, ctx *context) {
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		ctx.stdin = w.document(r, *ctx)
	case syntax.WordHdoc:
		ctx.stdin = w.word(r.Word, *ctx)
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
		file := w.word(r.Word, *ctx)
		if r.N == nil || r.N.Value == "1" {
			ctx.sink = file
		}
		if !strings.HasPrefix(file, "/dev/") {
			ctx.writes = append(slices.Clip(ctx.writes), file)
		}
	default:
	}
}

func (w *walker) add(c Command, ctx context) []int {
	c.Dir, c.Lost = w.dir, w.lost
	c.Stdin, c.Sink, c.Writes = ctx.stdin, ctx.sink, ctx.writes
	c.Background, c.Conditional = ctx.background, ctx.conditional
	c.Proven, c.MayFail, c.Needs, c.Previous = ctx.proven && !w.exited, ctx.mayFail, ctx.needs, ctx.previous
	w.commands = append(w.commands, c)
	return []int{len(w.commands) - 1}
}
