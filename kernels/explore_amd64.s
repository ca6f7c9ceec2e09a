#include "go_asm.h"
#include "textflag.h"

// SI rows   DI seen   R8 queue   R9 stamp   AX head   BX limit   R14 head<<32

// KEEP writes w at the limit, and moves the limit on if w had not been seen.
#define KEEP(w) \
	LEAQ (R14)(w*1), BP  \
	MOVQ BP, (R8)(BX*8)  \
	CMPL (DI)(w*4), R9   \
	ADCQ $0, BX

// func exploreAVX2(s *Search, first int) (limit, entries int)
TEXT ·exploreAVX2(SB), NOSPLIT, $8-32
	MOVQ s+0(FP), AX
	MOVQ Search_Rows(AX), SI
	MOVQ Search_Seen(AX), DI
	MOVQ Search_Queue(AX), R8
	MOVL Search_Stamp(AX), R9
	MOVQ first+8(FP), AX
	LEAQ 1(AX), BX
	XORL R15, R15

	PCALIGN $64

row:
	MOVL  (R8)(AX*8), CX
	LEAQ  (CX)(CX*2), CX
	MOVQ  (SI)(CX*8), DX
	MOVQ  8(SI)(CX*8), CX
	ADDQ  CX, R15
	RORXQ $32, AX, R14
	MOVL  (DX), R10
	MOVL  4(DX), R11
	MOVL  8(DX), R12
	MOVL  12(DX), R13
	KEEP(R10)
	KEEP(R11)
	KEEP(R12)
	KEEP(R13)
	MOVL  R9, (DI)(R10*4)
	MOVL  R9, (DI)(R11*4)
	MOVL  R9, (DI)(R12*4)
	MOVL  R9, (DI)(R13*4)
	SUBQ  $const_Inline, CX
	JGT   rest

next:
	INCQ AX
	CMPQ AX, BX
	JLT  row
	MOVQ BX, limit+16(FP)
	MOVQ R15, entries+24(FP)
	RET

rest:
	MOVL (4*const_Inline)(DX), R10
	KEEP(R10)
	MOVL R9, (DI)(R10*4)
	ADDQ $4, DX
	DECQ CX
	JGT  rest
	JMP  next
