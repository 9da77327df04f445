// R looks for R_init_pergene in C. The routines themselves are registered by the Rust library.

void register_extendr_panic_hook(void);
void R_init_pergene_extendr(void *dll);

void R_init_pergene(void *dll) {
    register_extendr_panic_hook();
    R_init_pergene_extendr(dll);
}
