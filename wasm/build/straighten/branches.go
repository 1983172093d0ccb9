package main

import "slices"

// restoreBranches gives a function its own loops and branches back.
//
// So that a goroutine can resume anywhere, Go numbers the points at which a function may be entered, and lays
// the function out as one loop around a table of its basic blocks:
//
//	loop
//	  block block block
//	    local.get 0; br_table ...             the dispatch: go to the block that holds this resume point
//	  end  (basic block 0)
//	  end  (basic block 1)
//	    i32.const 2; local.set 0; br (loop)   a jump: set the resume point, and go back to the dispatch
//	  end  (basic block 2)
//	end
//
// A browser's compiler then sees no loops to optimise, and every branch costs an indirect jump. This pass makes
// each jump a direct branch, and keeps a dispatch only for entering a function or a loop in the middle.
// A function of any other shape stays as it is.
func restoreBranches(code []instruction, enabled passes) []instruction {
	start := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoop })
	if start < 0 {
		return code
	}
	graph, rest, ok := parseFlow(code[start+1:])
	if !ok {
		return code
	}
	graph.findLoops()
	if enabled["rotation"] {
		graph.rotateLoops()
	}
	return slices.Concat(code[:start], emit(graph), rest)
}
