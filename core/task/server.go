package task

// The owner of a batch sends a helper two sorts of message. Each starts with a string.
//
//	set-up:  the job's name, then the shared input.  The answer is empty.
//	task:    an empty string, then the task's input. The answer is the result.

func (j *job) packSetUp(shared any) Message {
	var p packer
	p.addString(j.name)
	p.add(j.shared, shared)
	return p.message()
}

func (j *job) packTask(input any) Message {
	var p packer
	p.addString("")
	p.add(j.input, input)
	return p.message()
}

func (j *job) packResult(result any) Message {
	var p packer
	p.add(j.result, result)
	return p.message()
}

// unpackResult copies what it reads, so that keeping a small slice of a result does not keep the whole answer.
func (j *job) unpackResult(answer []byte) any {
	reader := unpacker{unread: answer}
	return reader.readLast(j.result)
}

// Server is a helper's side of the exchange. It holds the shared input of one batch at a time.
type Server struct {
	job    *job
	shared any
}

// Answer handles a message from a Helper: a job's name and shared input, or no name and one task's input.
// It keeps the message's memory, which must be aligned to 8 bytes, as a fresh allocation is.
// It panics if the message is not one that this program could have sent.
func (s *Server) Answer(message []byte) Message {
	reader := unpacker{unread: message, borrow: true}
	name := reader.readString()
	if name == "" {
		input := reader.readLast(s.job.input)
		return s.job.packResult(s.job.run(s.shared, input))
	}
	named, ok := jobs[name]
	if !ok {
		panic("task: there is no job " + name)
	}
	s.shared = reader.readLast(named.shared)
	s.job = named
	return nil
}
