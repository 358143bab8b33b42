const formats = new Map();

/** The day in the run's report time zone, by Intl alone. Swedish dates are ISO dates. */
export function dayIn({ config: { reportTimeZone: timeZone } }, at) {
  if (!formats.has(timeZone)) formats.set(timeZone, new Intl.DateTimeFormat("sv", { timeZone }));
  return formats.get(timeZone).format(at);
}

export function periodIn(world, period, at) {
  const day = dayIn(world, at);
  // 1970 began on a Thursday, and weeks begin on Monday.
  return { day, month: day.slice(0, 7), week: Math.floor((Date.parse(day) / 86_400_000 + 3) / 7) }[period];
}
