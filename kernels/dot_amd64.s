#include "textflag.h"

// The number of bits in each nibble, for VPSHUFB.
DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

DATA lowNibble<>+0(SB)/1, $0x0f
GLOBL lowNibble<>(SB), RODATA|NOPTR, $1

// COUNT adds the popcount of each byte of v to the bytes of sum.
#define COUNT(v, sum) \
	VPSRLW  $4, v, Y4   \
	VPAND   Y13, v, v   \
	VPAND   Y13, Y4, Y4 \
	VPSHUFB v, Y14, v   \
	VPSHUFB Y4, Y14, Y4 \
	VPADDB  v, sum, sum \
	VPADDB  Y4, sum, sum

// func dotAVX2(p, q, r, s *uint64, words int) int
TEXT ·dotAVX2(SB), NOSPLIT, $0-48
	MOVQ p+0(FP), R8
	MOVQ q+8(FP), R9
	MOVQ r+16(FP), R10
	MOVQ s+24(FP), R11
	MOVQ words+32(FP), DX
	VBROADCASTI128 nibbleBits<>(SB), Y14
	VPBROADCASTB   lowNibble<>(SB), Y13
	VPXOR Y12, Y12, Y12
	VPXOR Y11, Y11, Y11
	XORL  AX, AX

stretch:
	// A byte gains at most 8 a vector, so it holds 31 vectors' counts.
	LEAQ    124(AX), CX
	CMPQ    CX, DX
	CMOVQGT DX, CX
	VPXOR   Y8, Y8, Y8
	VPXOR   Y9, Y9, Y9

vector:
	VMOVDQU (R8)(AX*8), Y0
	VMOVDQU (R10)(AX*8), Y1
	VPXOR   (R9)(AX*8), Y0, Y2
	VPXOR   (R11)(AX*8), Y1, Y3
	VPAND   Y3, Y2, Y2
	VPXOR   Y1, Y0, Y0
	VPAND   Y2, Y0, Y0
	COUNT(Y2, Y8)
	COUNT(Y0, Y9)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     vector

	VPSADBW Y12, Y8, Y8
	VPSADBW Y12, Y9, Y9
	VPADDQ  Y9, Y9, Y9
	VPSUBQ  Y9, Y8, Y8
	VPADDQ  Y8, Y11, Y11
	CMPQ    AX, DX
	JLT     stretch

	VEXTRACTI128 $1, Y11, X0
	VPADDQ  X11, X0, X0
	VPSHUFD $0x4e, X0, X1
	VPADDQ  X1, X0, X0
	VMOVQ   X0, ret+40(FP)
	VZEROUPPER
	RET
