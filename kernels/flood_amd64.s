#include "textflag.h"

// func floodAVX2(blocks, spare *Block, scores *int32, n int, pairs *uint32, m int) int32
TEXT ·floodAVX2(SB), NOSPLIT, $0-52
	MOVQ blocks+0(FP), SI
	MOVQ spare+8(FP), DI
	MOVQ pairs+32(FP), DX
	MOVQ m+40(FP), CX

	PCALIGN $64

pair:
	MOVL    (DX), AX
	MOVL    4(DX), BX
	SHLQ    $5, AX
	SHLQ    $5, BX
	VMOVDQU (SI)(BX*1), Y0
	VMOVDQU (SI)(AX*1), Y1
	VPOR    (DI)(AX*1), Y0, Y0
	VPOR    (DI)(BX*1), Y1, Y1
	VMOVDQU Y0, (DI)(AX*1)
	VMOVDQU Y1, (DI)(BX*1)
	ADDQ    $8, DX
	DECQ    CX
	JNE     pair

	MOVQ scores+16(FP), DX
	MOVQ n+24(FP), CX
	MOVL $-1, AX
	MOVL $-1, R8

	PCALIGN $64

block:
	VMOVDQU (DI), Y0
	VMOVDQU (SI), Y1
	VMOVDQU Y0, (SI)
	MOVL    (DX), BX
	VPTEST  Y0, Y1
	CMOVLCS R8, BX // Carry is set if Y0 has no bit that Y1 lacks.
	CMPL    BX, AX
	CMOVLGT BX, AX
	ADDQ    $32, SI
	ADDQ    $32, DI
	ADDQ    $4, DX
	DECQ    CX
	JNE     block

	MOVL AX, ret+48(FP)
	VZEROUPPER
	RET
