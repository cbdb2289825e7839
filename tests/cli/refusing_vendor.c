/* A GLX vendor library that libglvnd cannot use, as when it was built for another version. */
int __glx_Main(void) { return 0; }
