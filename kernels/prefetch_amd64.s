#include "go_asm.h"
#include "textflag.h"

// func prefetchAVX2(spans *Span, n int)
TEXT ·prefetchAVX2(SB), NOSPLIT, $0-16
	MOVQ spans+0(FP), SI
	MOVQ n+8(FP), CX

span:
	MOVQ Span_start(SI), AX
	MOVQ Span_end(SI), BX
	ANDQ $-64, AX

line:
	PREFETCHT0 (AX)
	ADDQ $64, AX
	CMPQ AX, BX
	JCS  line

	ADDQ $Span__size, SI
	DECQ CX
	JNE  span
	RET
