# Runs ergm's gwesp with fixed degrees from a Matrix Market file, at an activity and a decay, for about so many
# seconds. Prints the seconds between two draws, and then the triangles of each. The set-up is taken off.
suppressMessages(library(ergm))
args <- commandArgs(trailingOnly = TRUE)
rows <- as.matrix(read.table(args[1], skip = 2))
n <- scan(args[1], skip = 1, nmax = 1, quiet = TRUE)
graph <- network.edgelist(rows[, 2:1], network.initialize(n, directed = FALSE))
alpha <- -log(1 - as.numeric(args[3]))
draws <- 200
run <- function(interval) {
  control <- control.simulate.formula(MCMC.burnin = 1, MCMC.interval = interval)
  seconds <- system.time(stats <- suppressMessages(simulate(
    graph ~ gwesp(alpha, fixed = TRUE), coef = log(as.numeric(args[2])) / 3, monitor = ~triangle,
    constraints = ~degrees, nsim = draws, seed = 1, output = "stats", control = control
  )))[["elapsed"]]
  list(seconds = seconds, triangles = stats[, "triangle"])
}
invisible(run(1))
setup <- run(1)$seconds
long <- run(round(5000 * as.numeric(args[4]) / max(run(5000)$seconds - setup, 0.1)))
cat((long$seconds - setup) / draws, long$triangles, sep = "\n")
