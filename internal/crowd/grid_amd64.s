//go:build !purego

#include "go_asm.h"
#include "textflag.h"

TEXT ·scanWide(SB), NOSPLIT, $0-24
	MOVQ         of+0(FP), SI
	MOVQ         b+8(FP), R13
	MOVQ         c+16(FP), DI
	VBROADCASTSS catch_centre(DI), Y0
	VBROADCASTSS (catch_centre+4)(DI), Y1
	VBROADCASTSS catch_radius2(DI), Y2
	VPMOVZXBD    ·setBits+2040(SB), Y3 // 0 to 7
	MOVQ         grid_xs(SI), R8
	MOVQ         grid_zs(SI), R9
	MOVQ         catch_found(DI), R10
	LEAQ         ·setBits(SB), R11
	XORQ         R12, R12              // rows done
	JMP          rows

row:
	// The run goes from AX up to BX, which Y4 holds too.
	MOVQ         block_row(R13), DX
	ADDQ         R12, DX
	ANDQ         grid_maskZ(SI), DX
	MOVQ         grid_shift(SI), CX
	SHLQ         CX, DX
	MOVQ         grid_first(SI), CX
	LEAQ         (CX)(DX*4), DX
	MOVQ         block_from(R13), AX
	MOVQ         block_to(R13), BX
	MOVL         (DX)(AX*4), AX
	VPBROADCASTD (DX)(BX*4), Y4
	MOVL         (DX)(BX*4), BX

eight:
	VMOVD        AX, X5
	VPBROADCASTD X5, Y5
	VPADDD       Y3, Y5, Y6
	VPCMPGTD     Y6, Y4, Y6
	VSUBPS       (R8)(AX*4), Y0, Y7
	VSUBPS       (R9)(AX*4), Y1, Y8
	VMULPS       Y7, Y7, Y7
	VMULPS       Y8, Y8, Y8
	VADDPS       Y8, Y7, Y7
	VCMPPS       $1, Y2, Y7, Y7
	VANDPS       Y6, Y7, Y7
	VMOVMSKPS    Y7, DX
	VPMOVZXBD    (R11)(DX*8), Y7
	VPADDD       Y5, Y7, Y7
	MOVQ         $const_mostCaught, CX
	CMPQ         R10, CX
	CMOVQLT      R10, CX
	VMOVDQU      Y7, catch_discs(DI)(CX*4)
	POPCNTL      DX, DX
	ADDQ         DX, R10
	ADDQ         $8, AX
	CMPQ         AX, BX
	JLT          eight
	INCQ         R12

rows:
	CMPQ R12, block_rows(R13)
	JLT  row
	MOVQ R10, catch_found(DI)
	VZEROUPPER
	RET
