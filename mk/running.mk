# How a make runs: alone in its build folder, on every processor, and quietly.
GOALS := $(or $(MAKECMDGOALS),all)
WORK := $(filter-out help setup setup-%,$(GOALS))
has_flag = $(findstring $(1),$(filter-out --%,$(firstword -$(MAKEFLAGS))))

# Two makes in one folder would run each other's programs, and disturb each other's times.
ifneq ($(if $(call has_flag,n)$(call has_flag,q),,$(WORK)),)
export LLK_CLAIMS := $(LLK_CLAIMS) $(shell sh mk/take-turn.sh $(BUILD) $$PPID)
endif

# A -j on the command line wins. Several goals, as in `make clean bench`, are made in their order.
ifeq ($(MAKELEVEL) $(words $(WORK)),0 1)
MAKEFLAGS += -j$(or $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN),1)
endif

# $(call say,cc) starts a recipe line. The first one that runs says so, and V=1 shows every command.
IS_SILENT := $(call has_flag,s)$(filter-out 0,$(MAKELEVEL))
say_once = $(if $(IS_SILENT),,$(eval IS_SILENT := yes)echo 'Building (V=1 shows the commands) ...' $(SAY_TO);)
say = $(if $(V),,@$(say_once)) mkdir -p $(@D);
