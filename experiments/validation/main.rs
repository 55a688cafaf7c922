//! Does the model do what theory says? Each experiment prints what is expected, and what it
//! measures with a 95% interval.
//!
//! `validation [NAME]...` runs the experiments named, or all. Their tests are the same experiments
//! with fewer seeds.

mod adaptation;
mod chance;
mod diffusion;
mod fairness;
mod finding;
mod hunting;
mod selection;
mod shape;

use std::{error::Error, process::ExitCode};

use finding::{Effort, Finding};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;
type Experiment = fn(Effort) -> Outcome<Vec<Finding>>;

const EXPERIMENTS: &[(&str, Experiment)] = &[
    ("diffusion", diffusion::from_a_point),
    ("marker", chance::neutral_marker),
    ("fairness", fairness::identical_strains),
    ("drift", chance::drift),
    ("thinking", selection::cost_of_thinking),
    ("isolation", selection::isolation),
    ("hunters", hunting::lag),
    ("wolves", hunting::wolves),
    ("food_chain", hunting::food_chain),
    ("copy", fairness::renamed_copy),
    ("adaptation", adaptation::late_genomes),
    ("clones", adaptation::no_mutation),
    ("shape", shape::heredity),
];

fn main() -> Outcome<ExitCode> {
    let (asked, mut all_agree): (Vec<String>, bool) = (std::env::args().skip(1).collect(), true);
    let names: Vec<&str> = EXPERIMENTS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no experiment {unknown}; they are {}", names.join(", ")).into());
    }
    for (name, run) in
        EXPERIMENTS.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|it| it == name))
    {
        println!("{name}");
        for finding in run(Effort::FULL)? {
            println!("  {finding}");
            all_agree &= finding.agrees();
        }
    }
    Ok(if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[cfg(test)]
mod tests {
    use super::*;

    macro_rules! laws {
        ($($law:ident: $experiment:path,)+) => {$(
            #[test]
            fn $law() {
                let findings = $experiment(Effort::QUICK).unwrap();
                assert!(!findings.is_empty());
                findings.iter().for_each(|finding| assert!(finding.agrees(), "{finding}"));
            }
        )+};
    }

    laws! {
        diffusion_conserves_ph_and_spreads_it_by_half_its_factor: diffusion::from_a_point,
        a_neutral_marker_fixes_as_often_as_it_began: chance::neutral_marker,
        identical_strains_have_equally_many_children: fairness::identical_strains,
        smaller_populations_lose_their_founders_lines_sooner: chance::drift,
        a_higher_node_cost_gives_smaller_trees: selection::cost_of_thinking,
        sealed_pools_diverge_more_than_open_water: selection::isolation,
        hunters_lag_their_prey: hunting::lag,
        wolves_last_and_lag_the_sheep: hunting::wolves,
        a_renamed_copy_of_a_species_does_as_well_as_it: fairness::renamed_copy,
        late_genomes_of_each_kind_outbreed_founders: adaptation::late_genomes,
        without_mutation_no_new_genome_appears: adaptation::no_mutation,
        a_body_is_more_like_its_parents_than_a_strangers: shape::heredity,
    }
}
