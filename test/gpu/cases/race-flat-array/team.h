// Declares what the OpenMP file and the OpenACC file call in each other.
#ifndef TEAM_H
#define TEAM_H

enum { Threads = 4 };

void lookUp(int Thread);
void lookUpAll(void);

#endif
