#include "go_asm.h"
#include "textflag.h"
#include "pairs_amd64.h"

// SI swap in hand   R13 end of the swaps   R12 bytes   DI codes
// R14 swaps held, in its low half, and twice those that overlap, in its high half

// In a small graph no branch on the bytes could be predicted, so everything is stored either way.
//
// func swapBytesAVX2(m *PairBytes, swaps *Swap, n int) (overlapping, applied int)
TEXT ·swapBytesAVX2(SB), NOSPLIT, $8-40
	MOVQ m+0(FP), AX
	MOVQ PairBytes_codes(AX), DI
	MOVQ PairBytes_bytes(AX), R12
	MOVQ swaps+8(FP), SI
	MOVQ n+16(FP), AX
	LEAQ (SI)(AX*8), R13
	XORL R14, R14

	PCALIGN $64

swap:
	LOAD(0)

	// BP gathers the bytes of the four pairs across, and R15 those of a1a3 and a2a4, at CX and DX.
	MOVL    R9, DX
	XORL    R10, DX
	MOVL    R8, CX
	XORL    R11, CX
	MOVBLZX (R12)(CX*1), BP
	ORB     (R12)(DX*1), BP
	MOVL    R8, CX
	XORL    R10, CX
	MOVL    R9, DX
	XORL    R11, DX
	MOVBLZX (R12)(CX*1), R15
	ORB     (R12)(DX*1), R15
	ORL     R15, BP
	ANDL    $const_equal, BP
	SHLQ    $32, BP
	ADDQ    BP, R14

	XORL    R9, R8
	XORL    R10, R11
	MOVL    R9, BP
	ANDL    $const_paired, R15
	CMOVLEQ R10, R9
	CMOVLEQ BP, R10
	MOVL    R9, (DI)(AX*4)
	MOVL    R10, (DI)(BX*4)
	ADDQ    R15, R14
	MOVB    R15, (R12)(R8*1)
	MOVB    R15, (R12)(R11*1)
	XORL    $const_paired, R15
	ORB     R15, (R12)(CX*1)
	ORB     R15, (R12)(DX*1)

	ADDQ $8, SI
	CMPQ SI, R13
	JCS  swap
	MOVQ n+16(FP), AX
	SUBL R14, AX
	MOVQ AX, applied+32(FP)
	SHRQ $33, R14
	MOVQ R14, overlapping+24(FP)
	RET
