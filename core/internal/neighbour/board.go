package neighbour

import (
	"slices"
	"sync"
)

// board gathers what the patches have found for the rows that are not settled yet.
//
// How much a patch is told of the others' finds depends on timing, but that only spares it work.
type board struct {
	*judge
	lock sync.Mutex
	// groups is by first position.
	groups map[int]*group
}

// group holds the shortlists of a stretch of rows, in the order of its gates.
type group struct {
	gates
	stretch
	lists []shortlist
}

// shortlist holds the rows that may be among the nearest, but for any that were dropped from a distance on.
type shortlist struct {
	rows    []candidate
	dropped float32
}

func (b *board) groupOf(side stretch) *group {
	g := b.groups[side.From]
	if g == nil {
		g = &group{stretch: side}
		g.reset(b.field, side)
		g.lists, b.groups[side.From] = make([]shortlist, len(g.limits)), g
		rows := make([]candidate, 2*len(g.least))
		for i, one := range g.each {
			if one.k > 0 {
				g.lists[i] = shortlist{rows[2*one.at:][: 0 : 2*one.width()], infinity}
			}
		}
	}
	return g
}

func (b *board) withLimits(p patch) patch {
	b.lock.Lock()
	defer b.lock.Unlock()
	if !p.Mutual && b.groups[p.Asked.From] == nil {
		return p // so that groups with one patch each take no memory while they wait
	}
	for _, side := range p.sides() {
		p.Limits = append(p.Limits, b.groupOf(side).limits...)
	}
	return p
}

func (b *board) merge(p *patch, found finds) {
	b.lock.Lock()
	defer b.lock.Unlock()
	sides := p.sides()
	first, last := b.groupOf(sides[0]), b.groupOf(sides[len(sides)-1])
	locate := func(f find) (*group, int) {
		list := int(f.List)
		if list < len(first.lists) {
			return first, list
		}
		return last, list - len(first.lists)
	}
	for _, f := range found.Kept {
		g, list := locate(f)
		if f.Distance > g.limits[list] {
			continue
		}
		l := &g.lists[list]
		if len(l.rows) == cap(l.rows) {
			b.makeRoom(g, list)
		}
		g.admit(list, f.Distance)
		l.rows = append(l.rows, newCandidate(f.Distance, int(f.Position)))
	}
	for _, f := range found.Dropped {
		g, list := locate(f)
		g.lists[list].dropped = min(g.lists[list].dropped, f.Distance)
	}
}

// makeRoom sifts a full list. If it is still nearly full, it settles the doubts so far, which would otherwise pile up.
func (b *board) makeRoom(g *group, list int) {
	if l := g.sift(list); len(l.rows) > 4*b.K+32 {
		b.ask(g.From + list%g.padded())
		l.rows = b.trim(l.rows)
	} else {
		l.rows = slices.Grow(l.rows, len(l.rows)/4+1)
	}
}

func (g *group) sift(list int) *shortlist {
	l, n := &g.lists[list], 0
	for _, c := range l.rows {
		stays := 0
		if g.keeps(list, c.distance()) {
			stays = 1
		}
		l.rows[n], n = c, n+stays
	}
	l.rows = l.rows[:n]
	return l
}

// settle visits the rows of a group that no patch is left for.
func (b *board) settle(side stretch, visit func(row int32, nearest [][]int32)) {
	b.lock.Lock()
	g, nearest := b.groups[side.From], make([][]int32, len(b.Lists))
	delete(b.groups, side.From)
	b.lock.Unlock()
	for position := side.From; position < side.To; position++ {
		b.ask(position)
		for i, rows := range nearest {
			list := i*side.padded() + position - side.From
			if l, m := g.sift(list), g.each[list].margin; l.dropped < infinity && l.dropped <= m.widen(g.kth(list)) {
				rows = b.searchAll(rows[:0], b.Lists[i])
			} else {
				rows = b.decide(rows[:0], l.rows, m)
			}
			for n, position := range rows {
				rows[n] = b.rows[position]
			}
			nearest[i] = rows
		}
		visit(b.rows[position], nearest)
	}
}
