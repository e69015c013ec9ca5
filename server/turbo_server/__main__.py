from turbo_server.cli import main

main()
