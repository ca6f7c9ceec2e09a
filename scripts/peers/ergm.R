# Prints ergm's proposals a second on a Matrix Market file at an activity, once
# for each repeat. The set-up is timed alone and taken off.
suppressMessages(library(ergm))
args <- commandArgs(trailingOnly = TRUE)
rows <- as.matrix(read.table(args[1], skip = 2))
n <- scan(args[1], skip = 1, nmax = 1, quiet = TRUE)
graph <- network.edgelist(rows[, 2:1], network.initialize(n, directed = FALSE))
seconds <- function(steps) {
  control <- control.simulate.formula(MCMC.burnin = steps, MCMC.interval = 1)
  system.time(suppressMessages(simulate(graph ~ triangle, coef = log(as.numeric(args[2])), constraints = ~degrees,
                                        nsim = 1, output = "stats", control = control)))[["elapsed"]]
}
invisible(seconds(1))
setup <- median(replicate(3, seconds(1)))
steps <- 2e4
while (seconds(steps) - setup < max(0.5, setup / 2)) steps <- 3 * steps
cat(replicate(as.numeric(args[3]), steps / (seconds(steps) - setup)), sep = "\n")
