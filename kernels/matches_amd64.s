#include "textflag.h"
#include "match_amd64.h"

// R12 cells   SI the vector of the longer list in hand   R8 the end of that list
// DI the shorter list, of DX cells   R9 its first cell   R13 the next match

// func matchesAVX2(cells *uint32, firstA, lengthA, firstB, lengthB uint32, found *Match) int
TEXT ·matchesAVX2(SB), NOSPLIT, $0-40
	MOVQ  cells+0(FP), R12
	MOVL  firstA+8(FP), SI
	MOVL  lengthA+12(FP), R8
	ADDQ  SI, R8
	MOVL  firstB+16(FP), R9
	MOVL  lengthB+20(FP), DX
	LEAQ  (R12)(R9*4), DI
	MOVQ  found+24(FP), R13
	VPXOR Y15, Y15, Y15

outer:
	VMOVDQU (R12)(SI*4), Y4
	VPERMQ  $0x4e, Y4, Y5
	VPXOR   Y10, Y10, Y10
	VPXOR   Y11, Y11, Y11
	XORL    CX, CX

inner:
	VMOVDQU (DI)(CX*4), Y0
	ROTATE
	MATCH(Y4)
	VPOR    Y6, Y10, Y10
	MATCH(Y5)
	VPOR    Y6, Y11, Y11
	ADDL    $8, CX
	CMPL    CX, DX
	JCS     inner

	VPERMQ    $0x4e, Y11, Y11
	VPOR      Y11, Y10, Y10
	VMOVMSKPS Y10, BX
	TESTL     BX, BX
	JEQ       next

match:
	TZCNTL       BX, AX
	ADDL         SI, AX
	MOVL         AX, (R13)
	VPBROADCASTD (R12)(AX*4), Y0
	XORL         CX, CX
	XORL         R10, R10

seek:
	VPCMPEQD  (DI)(CX*4), Y0, Y6
	VMOVMSKPS Y6, AX
	SHLXQ     CX, AX, AX
	ORQ       AX, R10
	ADDL      $8, CX
	CMPL      CX, DX
	JCS       seek

	TZCNTQ R10, AX
	ADDL   R9, AX
	MOVL   AX, 4(R13)
	ADDQ   $8, R13
	BLSRL  BX, BX
	JNE    match

next:
	ADDQ $8, SI
	CMPQ SI, R8
	JCS  outer

	SUBQ found+24(FP), R13
	SHRQ $3, R13
	MOVQ R13, ret+32(FP)
	VZEROUPPER
	RET
