pkg_check_modules(VIEW REQUIRED IMPORTED_TARGET GLOBAL sdl2 SDL2_ttf SDL2_image epoxy)
