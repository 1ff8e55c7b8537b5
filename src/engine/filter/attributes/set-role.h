#pragma once

#include "engine/scheme/option.h"

/* In the order of AditRole. */
extern const AditChoice adit_role_choices[];
