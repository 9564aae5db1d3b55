// Formatted output, and plain input. All three streams are the UART.
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct kt_file FILE;

#define stdout ((FILE *)1)
#define stderr ((FILE *)2)
#define stdin ((FILE *)3)
#define EOF (-1)

int getchar(void);
int fgetc(FILE *stream);
char *fgets(char *line, int room, FILE *stream);
size_t fread(void *data, size_t size, size_t count, FILE *stream);
int feof(FILE *stream);

int putchar(int character);
int fputc(int character, FILE *stream);
int puts(const char *text);
int fputs(const char *text, FILE *stream);
size_t fwrite(const void *data, size_t size, size_t count, FILE *stream);
int fflush(FILE *stream);

// These take every conversion of C11 but %a, %n, and those of long double and wide characters.
int printf(const char *format, ...);
int vprintf(const char *format, va_list values);
int fprintf(FILE *stream, const char *format, ...);
int sprintf(char *buffer, const char *format, ...);
int snprintf(char *buffer, size_t room, const char *format, ...);
int vsnprintf(char *buffer, size_t room, const char *format, va_list values);
