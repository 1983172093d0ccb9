// Package text normalises Unicode. Built with the tag hostunicode, it leaves that to a function that the program
// sets, since the tables take 70 kB of the engine's download and every browser has its own.
package text
