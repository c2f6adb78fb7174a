// Finance: the yields of bonds, swaps under scenarios, and a backtest.

#include <stdint.h>

struct Bond {
    double coupon, price;
    int payments, per_year;
};

extern "C" __global__ void bond_yields(const Bond *bonds, double *yields, double *durations,
                                       double tolerance, int max_iterations, int count)
{
    const int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= count)
        return;
    const Bond bond = bonds[id];
    const int per_year = max(bond.per_year, 1);
    double rate = 0.05, value = 1.0, slope = 0.0;
    for (int iteration = 0; iteration < max_iterations; iteration++) {
        const double factor = 1.0 / (1.0 + rate / per_year);
        double discount = 1.0;
        value = slope = 0.0;
        for (int k = 1; k <= bond.payments; k++) {
            double cash = bond.coupon / per_year + (k == bond.payments ? 100.0 : 0.0);
            discount *= factor;
            value += cash * discount;
            slope -= k * cash * discount * factor / per_year;
        }
        if (slope == 0.0 || fabs(value - bond.price) < tolerance)
            break;
        rate -= (value - bond.price) / slope;
    }
    yields[id] = rate;
    durations[id] = -slope / value;
}

template <typename Real> class Curve
{
  public:
    __device__ Curve(const Real *times, const Real *rates, int size)
        : times(times), rates(rates), size(size)
    {
    }

    __device__ Real discount(Real time) const
    {
        return exp(-rate(time) * time);
    }

  private:
    __device__ Real rate(Real time) const
    {
        if (time <= times[0])
            return rates[0];
        if (time >= times[size - 1])
            return rates[size - 1];
        int low = 0, high = size - 1;
        while (high - low > 1) {
            int middle = (low + high) / 2;
            (times[middle] <= time ? low : high) = middle;
        }
        Real share = (time - times[low]) / (times[high] - times[low]);
        return rates[low] + share * (rates[high] - rates[low]);
    }

    const Real *times, *rates;
    int size;
};

// A row of blocks values the whole book on one scenario's curve.
extern "C" __global__ void value_swaps(const double *times, const double *scenarios,
                                       const double *notionals, const double *fixed_rates,
                                       const int *periods, double *values, double accrual,
                                       int pillars, int swaps)
{
    extern __shared__ double staged[];
    for (int i = threadIdx.x; i < pillars; i += blockDim.x) {
        staged[i] = times[i];
        staged[pillars + i] = scenarios[blockIdx.y * pillars + i];
    }
    __syncthreads();
    const int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= swaps)
        return;
    const Curve<double> curve(staged, staged + pillars, pillars);
    double annuity = 0.0, last = 1.0;
    for (int k = 1; k <= periods[id]; k++) {
        last = curve.discount(k * accrual);
        annuity += accrual * last;
    }
    values[size_t(blockIdx.y) * swaps + id] =
        notionals[id] * (1.0 - last - fixed_rates[id] * annuity);
}

struct Report {
    float equity, drawdown;
    int trades;
};

// Trades each asset on the crossings of two moving averages.
extern "C" __global__ void backtest(const float *__restrict__ closes, Report *reports,
                                    float fast_rate, float slow_rate, float fee, size_t days,
                                    size_t assets, bool may_short)
{
    const size_t asset = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
    if (asset >= assets)
        return;
    Report report = {1.0f, 0.0f, 0};
    float fast = closes[asset], slow = fast, peak = 1.0f;
    int position = 0;
    for (size_t day = 1; day < days; ++day) {
        const float price = closes[day * assets + asset];
        report.equity *= 1.0f + position * (price / closes[(day - 1) * assets + asset] - 1.0f);
        fast += fast_rate * (price - fast);
        slow += slow_rate * (price - slow);
        const int wanted = fast > slow ? 1 : may_short ? -1 : 0;
        if (wanted != position) {
            report.equity *= 1.0f - fee * abs(wanted - position);
            report.trades++;
            position = wanted;
        }
        peak = fmaxf(peak, report.equity);
        report.drawdown = fmaxf(report.drawdown, 1.0f - report.equity / peak);
    }
    reports[asset] = report;
}
