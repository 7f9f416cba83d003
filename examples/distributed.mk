# Parses each source in a step of its own, then links the models and checks
# them:  make -j16 -f distributed.mk FLAGS='-Iinclude -DUSE_ACC=1'
SOURCES ?= $(shell find src -name '*.c' -o -name '*.cpp' -o -name '*.cu')
HEADERS ?= $(shell find . -name '*.h' -o -name '*.hpp')
# What starts each step, such as `srun -n1`.
LAUNCH ?=

.PHONY: lint
lint: $(SOURCES:%=models/%.accmodel)
	accthreadlint $^

models/%.accmodel: % $(HEADERS)
	@mkdir -p $(@D)
	$(LAUNCH) accthreadlint --emit-model -o $@ $< -- $(FLAGS)

.DELETE_ON_ERROR:
