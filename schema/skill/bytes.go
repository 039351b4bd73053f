package skill

// skip returns the first offset at or after from whose byte fails a test.
func skip(src string, from int, test func(byte) bool) int {
	for from < len(src) && test(src[from]) {
		from++
	}
	return from
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func isSpace(c byte) bool { return isBlank(c) || c == '\n' || c == '\r' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }
