package task

import (
	"sync"
	"time"
)

// These limits are judgements. They decide where tasks run, and so the time and the memory taken, never a result.
const (
	// helperMemory bounds the bytes held by all helpers together.
	helperMemory = 640 << 20
	// helperOverhead is what a helper needs beside a batch's shared input.
	helperOverhead = 48 << 20
	// largestShared is the largest shared input that helpers get. Beside one that large, the table already
	// takes most of what a tab should hold.
	largestShared = 160 << 20
	// workPerNewHelper is the least work that repays starting one more helper.
	workPerNewHelper = 15 * time.Millisecond
	// workPerRunningHelper is the least work that repays one that has been used already.
	workPerRunningHelper = 4 * time.Millisecond
	// Up to tasksPerHelper tasks wait at each helper, so that it has work while this process is busy.
	tasksPerHelper = 3
)

// link is a pool's connection to one helper.
type link struct {
	send Helper
	// lock holds a token while a batch has messages for the helper, so that one sent late cannot arrive among
	// those of the next batch. It is a channel so that a batch can stop waiting for it.
	lock chan struct{}
	// edition is that of the shared input which the helper has. It is guarded by lock.
	edition int
}

// noEdition says that a helper has no shared input.
const noEdition = -1

func (p *Pool) linkTo(helper int) *link {
	for i := len(p.links); i <= helper; i++ {
		p.links = append(p.links, &link{send: p.Helpers[i], lock: make(chan struct{}, 1), edition: noEdition})
	}
	return p.links[helper]
}

// chooseHelpers returns how many helpers the batch is worth and memory allows, and the message that sets one up.
func (s *scheduler) chooseHelpers() (count int, setUp Message) {
	worthStarting := int(s.work / workPerNewHelper)
	worthReusing := min(int(s.work/workPerRunningHelper), len(s.pool.links))
	tasksToSpare := s.count - 1
	count = min(max(worthStarting, worthReusing), len(s.pool.Helpers), tasksToSpare)
	if count <= 0 {
		return 0, nil
	}
	setUp = s.job.packSetUp(s.shared)
	if setUp.Len() > largestShared {
		return 0, nil
	}
	// A helper holds its input twice for a moment: as it arrived, and in its own memory.
	memoryEach := 2*setUp.Len() + helperOverhead
	return min(count, helperMemory/memoryEach), setUp
}

// useHelper waits until a helper is free, gives it the shared input unless it has this edition, and then tasks,
// of which so many wait there at a time.
func (s *scheduler) useHelper(helper *link, setUp Message, edition, waiting int) {
	select {
	case helper.lock <- struct{}{}:
		defer func() { <-helper.lock }()
	case <-s.ended:
	}
	if s.hasEnded() {
		return
	}

	if helper.edition != edition {
		helper.edition = noEdition
		if _, err := helper.send(setUp); err != nil {
			s.deliver(outcome{err: err})
			return
		}
		helper.edition = edition
	}

	runThere := func(i int) (any, error) {
		answer, err := helper.send(s.job.packTask(s.input(i)))
		if err != nil {
			return nil, err
		}
		return s.job.unpackResult(answer), nil
	}
	var senders sync.WaitGroup
	for range waiting {
		senders.Go(func() { s.runUntilEnded(runThere) })
	}
	senders.Wait()
}
