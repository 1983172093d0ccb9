package scan

// knownLabels is Read for labels that their columns have had before, with or without quotes. It finds a cell's
// end, hashes it and looks it up in one function, since in WebAssembly each call would cost as much as its work.
// It must hash as hashLabel does.
func (s *Shortcuts) knownLabels(text *Text, at, column int) (int, int) {
	data := text.Data
	columns := s.columns
	values := text.Values[:len(columns)]
	delimiter := uint64(s.delimiter)
	for ; uint(column) < uint(len(columns)); column++ {
		dictionary := columns[column].labels
		if dictionary == nil || len(dictionary.slots) == 0 {
			break
		}

		// A quote closes a quoted label, and the delimiter any other. The XOR swaps one for the other.
		quotes := oneIfZero(uint64(data[at] ^ '"'))
		allIfQuoted := -quotes
		closers := (delimiter ^ (delimiter^'"')&allIfQuoted) * eachByte
		start := at + int(quotes)

		// Hash whole words, up to the one in which the label ends.
		end := start
		var hash, lastWord, flags uint64
		for {
			lastWord = wordAt(data, end)
			flags = flagStops(lastWord, closers)
			if flags != 0 {
				break
			}
			hash = mixWord(hash, lastWord)
			end += wordBytes
		}
		wholeWordBytes := end - start
		end += firstFlagged(flags)
		firstFlag := flags & -flags
		tailMask := firstFlag>>7 - 1 // the bytes of the last word that belong to the label

		// The cell must end properly, and the label must be neither empty nor in need of trimming.
		stop := end + int(quotes)
		follower := data[stop]
		closed := follower == s.delimiter
		if column == len(columns)-1 {
			closed = isLineEnd(follower) && stop < text.End
		}
		if !closed || end == start {
			break
		}
		if quotes != 0 && data[end] != '"' {
			break
		}
		if data[start] <= ' ' || data[end-1] <= ' ' {
			break
		}

		// Take the first entry with this hash. If it is another label's, the cell is left to Dictionary.Code.
		hash = mixWord(hash, lastWord&tailMask)
		slots := dictionary.slots
		slot := homeSlot(hash, len(slots))
		entry := slots[slot]
		for entry != emptySlot && !sameHash(entry, hash) {
			slot = nextSlot(slot, len(slots))
			entry = slots[slot]
		}
		code := codeIn(entry)
		if code < 0 {
			break
		}
		known := int(dictionary.bounds[code])
		if int(dictionary.bounds[code+1])-known != end-start {
			break
		}
		difference := (wordAt(dictionary.text, known+wholeWordBytes) ^ lastWord) & tailMask
		for i := 0; i < wholeWordBytes; i += wordBytes {
			difference |= wordAt(dictionary.text, known+i) ^ wordAt(data, start+i)
		}
		if difference != 0 {
			break
		}
		values[column] = float64(code)
		at = stop + 1
	}
	return at, column
}
