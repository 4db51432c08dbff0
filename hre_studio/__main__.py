from hre_studio.cli import main

main(prog_name="hre-studio")
