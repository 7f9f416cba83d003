// Declares what the OpenMP file and the OpenACC file call in each other.
#ifndef TEAM_H
#define TEAM_H

enum { Devices = 2 };

void advance(int Device);
void advanceAll(void);

#endif
