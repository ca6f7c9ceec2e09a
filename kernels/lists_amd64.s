#include "textflag.h"
#include "match_amd64.h"

// func containsAVX2(list *uint32, n int, x uint32) bool
TEXT ·containsAVX2(SB), NOSPLIT, $0-25
	MOVQ  list+0(FP), SI
	MOVQ  n+8(FP), CX
	MOVL  x+16(FP), AX
	VMOVD AX, X0
	VPBROADCASTD X0, Y0
	VPXOR Y1, Y1, Y1

vector:
	VPCMPEQD (SI), Y0, Y2
	VPOR     Y2, Y1, Y1
	ADDQ     $32, SI
	SUBQ     $8, CX
	JGT      vector

	VPTEST Y1, Y1
	SETNE  ret+24(FP)
	VZEROUPPER
	RET

// func commonAVX2(a *uint32, na int, b *uint32, nb int) int
TEXT ·commonAVX2(SB), NOSPLIT, $0-40
	MOVQ  a+0(FP), SI
	MOVQ  na+8(FP), CX
	MOVQ  b+16(FP), DI
	MOVQ  nb+24(FP), DX
	VPXOR Y15, Y15, Y15
	VPXOR Y10, Y10, Y10

outer:
	VMOVDQU (SI), Y0
	ROTATE
	XORL    AX, AX

inner:
	TALLY((DI)(AX*4))
	ADDQ $8, AX
	CMPQ AX, DX
	JLT  inner

	ADDQ $32, SI
	SUBQ $8, CX
	JGT  outer

	TOTAL
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

// func commonSortedAVX2(a *uint32, na int, b *uint32, nb int) int
TEXT ·commonSortedAVX2(SB), NOSPLIT, $0-40
	MOVQ  a+0(FP), SI
	MOVQ  na+8(FP), CX
	MOVQ  b+16(FP), DI
	MOVQ  nb+24(FP), DX
	LEAQ  (SI)(CX*4), CX
	LEAQ  (DI)(DX*4), DX
	VPXOR Y15, Y15, Y15
	VPXOR Y10, Y10, Y10

merge:
	VMOVDQU (SI), Y0
	ROTATE
	TALLY((DI))

	// The vector that ends lower can match nothing further.
	LEAQ    32(SI), R8
	LEAQ    32(DI), R9
	MOVL    28(SI), AX
	CMPL    AX, 28(DI)
	CMOVQLS R8, SI
	CMOVQCC R9, DI
	CMPQ    SI, CX
	JCC     done
	CMPQ    DI, DX
	JCS     merge

done:
	TOTAL
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET
