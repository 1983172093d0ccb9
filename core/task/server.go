package task

// Server is a helper's side of the exchange. It holds the shared input of one batch at a time.
type Server struct {
	job    *job
	shared any
}

// Answer handles a message from a Helper: a job's name and shared input, or no name and one task's input.
// It keeps the message's memory, which must be aligned to 8 bytes, as a fresh allocation is.
func (s *Server) Answer(message []byte) Message {
	var name string
	reader := &unpacker{data: message}
	reader.into(&name)
	if name == "" {
		input := s.job.newInput()
		reader.into(input)
		return pack(s.job.run(s.shared, input))
	}
	s.job = jobs[name]
	s.shared = s.job.newShared()
	reader.into(s.shared)
	return nil
}
