#include "builtin/elementary.h"

static bool check_gamma_domain(invocation *in, size_t index) {
    const num *const x = number_at(in, index);
    bool is_pole = false;
    if ((num_is_negative(x) || num_is_zero(x)) && !num_is_integer(in->ar, &is_pole, x))
        return false;
    return !is_pole || refuse_argument(in, index, "not be 0 or a negative integer");
}

bool check_domain(invocation *in, size_t index, real_domain domain) {
    const num *const x = number_at(in, index);
    if (domain == DOMAIN_ALL)
        return true;
    if (domain == DOMAIN_POSITIVE)
        return (!num_is_negative(x) && !num_is_zero(x)) || refuse_argument(in, index, "be above 0");
    if (domain == DOMAIN_OF_GAMMA)
        return check_gamma_domain(in, index);
    int32_t order;
    if (!compare_with_one(in->ar, &order, x))
        return false;
    if (domain == DOMAIN_UP_TO_ONE)
        return order <= 0 || refuse_argument(in, index, "be from -1 to 1");
    if (domain == DOMAIN_UNDER_ONE)
        return order < 0 || refuse_argument(in, index, "be above -1 and below 1");
    if (domain == DOMAIN_NOT_ONE)
        return order != 0 || num_is_negative(x) || refuse_argument(in, index, "differ from 1");
    return (order >= 0 && !num_is_negative(x)) || refuse_argument(in, index, "be at least 1");
}

bool give_real(invocation *in, real_function f) {
    const num *const y = in->call->count > 1 ? number_at(in, 1) : NULL;
    return check_domain(in, 0, real_domain_of(f)) &&
           real_cut(in->ar, in->result, f, number_at(in, 0), y, in->rt->scale);
}

bool run_real(invocation *in) {
    return give_real(in, in->variant);
}
