// The curves y^2 + xy = x^3 + ax^2 + b of SP 800-186, section 3.3.
#include "kt_binary_domain.h"

const kt_binary_domain_t kt_binary_domains[KT_BINARY_CURVES] = {
    [KT_BINARY_CURVE_K163] =
        {
            .terms = {163, 7, 6, 3},
            .a = 1,
            .cofactor = 2,
            .b = "01",
            .x = "02fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
            .y = "0289070fb05d38ff58321f2e800536d538ccdaa3d9",
            .order = "04000000000000000000020108a2e0cc0d99f8a5ef",
        },
    [KT_BINARY_CURVE_B163] =
        {
            .terms = {163, 7, 6, 3},
            .a = 1,
            .cofactor = 2,
            .b = "020a601907b8c953ca1481eb10512f78744a3205fd",
            .x = "03f0eba16286a2d57ea0991168d4994637e8343e36",
            .y = "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1",
            .order = "040000000000000000000292fe77e70c12a4234c33",
        },
    [KT_BINARY_CURVE_K233] =
        {
            .terms = {233, 74},
            .a = 0,
            .cofactor = 4,
            .b = "01",
            .x = "017232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126",
            .y = "01db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3",
            .order = "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
        },
    [KT_BINARY_CURVE_B233] =
        {
            .terms = {233, 74},
            .a = 1,
            .cofactor = 2,
            .b = "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
            .x = "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b",
            .y = "01006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052",
            .order = "01000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
        },
    [KT_BINARY_CURVE_K283] =
        {
            .terms = {283, 12, 7, 5},
            .a = 0,
            .cofactor = 4,
            .b = "01",
            .x = "0503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac24"
                 "58492836",
            .y = "01ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e341161"
                 "77dd2259",
            .order = "01ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e06"
                     "1e163c61",
        },
    [KT_BINARY_CURVE_B283] =
        {
            .terms = {283, 12, 7, 5},
            .a = 1,
            .cofactor = 2,
            .b = "027b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e31"
                 "3b79a2f5",
            .x = "05f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd"
                 "86b12053",
            .y = "03676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45"
                 "be8112f4",
            .order = "03ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7c"
                     "efadb307",
        },
    [KT_BINARY_CURVE_K409] =
        {
            .terms = {409, 87},
            .a = 0,
            .cofactor = 4,
            .b = "01",
            .x = "60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c4"
                 "60189eb5aaaa62ee222eb1b35540cfe9023746",
            .y = "01e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3"
                 "da5f6c42e9c55215aa9ca27a5863ec48d8e0286b",
            .order = "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20"
                     "400ec4557d5ed3e3e7ca5b4b5c83b8e01e5fcf",
        },
    [KT_BINARY_CURVE_B409] =
        {
            .terms = {409, 87},
            .a = 1,
            .cofactor = 2,
            .b = "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9"
                 "a197b272822f6cd57a55aa4f50ae317b13545f",
            .x = "015d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703"
                 "dc255a868a1180515603aeab60794e54bb7996a7",
            .y = "61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38"
                 "514f1fdf4b4f40d2181b3681c364ba0273c706",
            .order = "010000000000000000000000000000000000000000000000000001e2aad6a612"
                     "f33307be5fa47c3c9e052f838164cd37d9a21173",
        },
};
